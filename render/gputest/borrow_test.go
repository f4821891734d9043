package gputest

import (
	"errors"
	"testing"

	"karst/internal/faults"
	"karst/render/gpu"
)

func TestABorrowedDeviceOutlivesItsUsersUntilItIsLost(t *testing.T) {
	first := Shared(t)
	again, err := Borrow(Options(t))
	if err != nil {
		t.Fatal(err)
	}
	if again.Close(); again != first || first.Err() != nil {
		t.Fatalf("the second user had another device, or closed it: %v", first.Err())
	}
	commands, err := first.Begin()
	if err != nil {
		t.Fatal(err)
	}
	faults.DeviceLoss.Arm(0, 1)
	if _, err := commands.Submit(); !errors.Is(err, gpu.ErrDeviceLost) {
		t.Fatal(err)
	}
	if first.Close(); errors.Is(first.Err(), gpu.ErrDeviceLost) || Shared(t) == first {
		t.Error("the lost device was left open, or lent again")
	}
}
