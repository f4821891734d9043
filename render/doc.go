// Package render path traces a world on the GPU.
//
// A [Renderer] streams the world into the GPU's mirror and runs a chain of compute
// passes over it. While anything moves it shows one denoised sample a frame; at
// rest it accumulates to the unbiased picture, and then leaves the GPU idle.
package render
