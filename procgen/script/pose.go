package script

import (
	"slices"

	"karst/scene"
	"karst/world"
)

func poseOf(p world.GeneratorPose) scene.Pose {
	return scene.Pose{At: p.Move.Point(), Turn: [3]float64{2: float64(p.Turn)}, Scale: 1}
}

// repose changes the pose of each of the script's objects that is in no other, and is not locked.
func (u *update) repose(change func(o *scene.Object)) {
	for own := range u.to.Objects.All() {
		if o := u.objects.Get(u.id(own.ID)); o != nil && o.Parent == 0 && !u.locked(o.ID) {
			changed := *o
			change(&changed)
			u.objects = u.objects.With(changed)
		}
	}
}

// inOwnFrame does some work on the script's objects as they are without the generator's old pose, and then gives them its new one.
func (u *update) inOwnFrame(work func() error) error {
	if u.poses == [2]world.GeneratorPose{} {
		return work()
	}
	from, to := poseOf(u.poses[0]), poseOf(u.poses[1])
	u.repose(func(o *scene.Object) { o.Repose(func(p scene.Pose) scene.Pose { return p.Under(from) }) })
	before := u.objects
	if err := work(); err != nil {
		return err
	}
	u.repose(func(o *scene.Object) {
		if was := before.Get(o.ID); from == to && was != nil && was.Pose == o.Pose && slices.Equal(was.Keys, o.Keys) {
			kept := u.doc.Objects.Get(o.ID) // to the last bit, so that nothing is stamped again
			o.Pose, o.Keys = kept.Pose, kept.Keys
			return
		}
		o.Repose(to.Times)
	})
	return nil
}
