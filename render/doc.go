// Package render path traces a world on the GPU.
//
// A [Renderer] streams the world into the GPU's mirror and runs a chain of compute
// passes over it. While anything moves it shows one denoised sample a frame; at
// rest it accumulates to the unbiased picture, and then leaves the GPU idle.
//
// # From a moving picture to an exact one
//
// For 32 samples after a change, paths end in the light cache. Up to 384 they are followed to their ends, and still denoised.
// From there on samples are plain, and the denoised ones weigh less and less against them.
//
// # The chain
//
// passes.go lists the stages, and each shader begins with its job. In order: sway moves plants, before any ray; sketch, hit and far
// find what each pixel sees; surface follows glass and mirrors to the rough surface that they show; direct and caustic light that;
// bounce, cache or path, and deliver add bounce light; temporal, filter and compose denoise; and keep and resolve anti-alias and upscale.
//
// # Lights
//
// Workers list each chunk's glowing faces in up to twelve clusters, and a tree over the chunks and the lamps is mended where one changes.
// Each pixel descends it once, by power over squared distance, and fills a reservoir from its own pick and its neighbours'.
// Reservoirs are not carried between frames: the denoiser's history already holds what they would, and their noise would be correlated.
// What is carried is a tally of how often each cluster was seen from each cell of the world, so lights behind a wall are seldom chosen.
// If one light is over 100 times the typical one, a quarter of the shadow rays go to whatever is nearest, so that it cannot take them all.
//
// # The light cache
//
// shaders/cache.glsl keeps light by pockets of air, since a probe volume cannot tell the two sides of a wall one voxel thick apart.
// Under a sky, cells more than 280 voxels away are wider and have no pockets. An edit clears the entries near it, and any change
// of light makes all of them forget in proportion. The cache and the tallies depend on the order of threads, so a film does without them.
//
// # The denoiser
//
// It works on direct and bounce light apart, with the colour taken out. It finds each surface in the last frame by position, and forgets
// inside an edit's box, or wherever new samples disagree with the history by more than their noise. It remembers 31 frames of steady light,
// and as few as 3 of light that moves. The headlamp's direct light has no noise, and no history. In the wind, a place where a shadow has
// jumped forgets only its direct light. Up to five rounds of an à-trous filter follow, guided by variance. The filter keeps the voxels'
// relief by mixing only points that their neighbours hem in alike, and by taking most of the variance of sunlight for detail.
//
// A denoised frame shares the reflection, the refraction and the opaque part of glass among four pixels, and a cloud likewise.
// At rest each pixel takes the parts in turn. thin.go describes how a moving picture saves most of its samples of light.
//
// # Chunks that are not made yet
//
// They stop the eye's rays, unless a far shell has a coarser one. A ray of light on its way to the sky goes on, and asks for all that it
// lacks at once. It counts as dark, so that no sun flashes in a cave, unless an eighth of the picture is sky. Light reaches about four
// times the chunks that the eye does, so the eye's come first, and for a picture's first four denoised samples a place that only light
// reaches has full detail to 500 voxels rather than 1,000. A still of more frames, or of plain samples, waits for all of them.
//
// # Kernels and pace
//
// variants.go asks ahead for the kernels that rest, streaming and the other qualities will need, and standin.go draws what it can until
// they are compiled. Both work from the table of stages. A feature that a pass gains or loses from frame to frame must be listed in passing.
//
// Every device is first taken to be as slow as two cores of lavapipe, and the stages that have been timed give the cost of the rest,
// so a fast card is at full size by its fourth frame. At rest, a device that is too slow for a whole sample takes it a few rows a frame.
//
// # Besides the chain
//
// Land beyond the nearest shell is lit by shaders/far.glsl, and skyline.comp brings its shadows in. A globe's figures reach the shaders relative
// to the eye. globe_sky.comp marches its air and clouds from tables that depend on neither the hour nor the eye, so they stand before near and far voxels alike.
//
// A render's passes, which the code calls AOVs, are more stages, in aov.go. They denoise the two parts of the bounce light a second time, only
// to learn the shares in which to divide each sample. So the parts add up, whatever the denoiser does.
//
// The ground is a plane that is tested after the walk. A backdrop is traced as the radiance of open ground, with a share for each pixel
// beside it, and takes its colour only after the grade. A transparent picture is made from the same two.
//
// Tints are a second, small world with a mirror of its own, which only the display pass reads. shaders/ghosts.glsl follows each pixel's ray
// through it, to show voxels that are gone or buried. So comparing never changes the light or restarts the picture.
package render
