//go:build unix

package main

// findTerminal reports whether anyone can see standard error. Here a program always has one.
func findTerminal() bool { return true }
