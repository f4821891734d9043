package bench

import (
	"time"

	"karst/exchange"
)

// Launch measures from the start of the process, so it must come first.
func (r *Rig) Launch() error {
	r.time("launch.device", time.Since(started), "from launch until the Vulkan device is open")
	s, err := r.stage(exchange.FromTemplate("cavern", 1))
	if err != nil {
		return err
	}
	defer s.close()
	// A frame learns what the last one's rays wanted, so it takes two calm ones to know that all is there.
	for frames, calm := 0, 0; calm < 2; frames++ {
		status, _, err := s.frame()
		if err != nil {
			return err
		}
		if frames == 0 {
			r.time("launch.first_frame", time.Since(started), "until the cavern's first frame is drawn")
		}
		if calm++; status.Loading || frames == 0 {
			calm = 0
		}
	}
	r.time("launch.whole_picture", time.Since(started), "until every chunk in view is there in full detail")
	return r.Device.SaveCache()
}
