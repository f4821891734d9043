package scene

import (
	"math"

	"karst/scene/property"
	"karst/scene/water"
	"karst/world"
)

// The properties that springs and rivers share.
var (
	reachProperty = property.Property{Key: "reach", Title: "Reach", Unit: "voxels", Min: 8, Max: water.MaxReach, Usual: 2048, Whole: true, Default: property.Number(512),
		Help: "The water ends this far away, on the level or straight down."}
	mistProperty = property.Property{Key: "mist", Title: "Mist", Type: property.SwitchType, Default: property.Switch(true),
		Help: "Spray hangs at the foot of its falls."}
	waterProperty = property.Property{Key: "water", Title: "Water", Max: math.MaxUint16, Whole: true, Material: true, Default: property.Number(0),
		Help: "The material of the water, which must have the trait Water. With none, the first such material is used."}
)

// Spring is where water comes out. [Document.WithWater] works out where that goes.
var Spring = &Kind{
	Name: "spring", Title: "Spring", Help: "Water that finds its way: it fills each basin to its lip, runs on as a stream and falls over ledges.",
	Most: 1024,
	Properties: property.List{
		{Key: "flow", Title: "Flow", Unit: "l/s", Min: 1, Max: water.MaxFlow, Usual: 2000, Whole: true, Default: property.Number(100),
			Help: "Litres a second. At 10 its stream is 0.4 m wide, at 100 it is 1.3 m, and at 1,000 it is 4 m."},
		reachProperty,
		{Key: "rise", Title: "Rise", Unit: "voxels", Max: water.MaxReach, Usual: 256, Whole: true, Default: property.Number(40),
			Help: "The water stands at most this far above the spring, if it has no lower way out."},
		{Key: "wear", Title: "Wear a bed", Type: property.SwitchType, Default: property.Switch(true),
			Help: "The stream sinks a few voxels into natural rock, which comes back when it leaves. Otherwise it lies on top, as it always does on masonry."},
		mistProperty,
		waterProperty,
	},
}

// springOf returns what a spring's properties say, or as many of them as a river has.
func springOf(p Placed, material world.MaterialID) water.Spring {
	whole := func(key string) int32 { return int32(p.Get(key).Number()) }
	s := water.Spring{Reach: whole("reach"), Rise: riverRise, Wears: true, Mist: p.Get("mist").On(), Material: material}
	if p.Kind == Spring {
		s.At, s.Flow, s.Rise, s.Wears = world.PosAt(p.InWorld.At), whole("flow"), whole("rise"), p.Get("wear").On()
	}
	return s
}
