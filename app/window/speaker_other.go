//go:build !linux

package window

func quietDrivers() {}
