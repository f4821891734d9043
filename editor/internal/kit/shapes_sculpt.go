package kit

// Icons for brushes: their forms, and what they do to a surface, drawn as ground in section.
var (
	IconCylinder = drawShapes(
		shape{140, append(arc(12, 6.5, 7.5, 3.5, 180, 0), arc(12, 18, 7.5, 3.5, 0, 180)...)},
		shape{255, arc(12, 5.5, 7.5, 3.2, 0, 360)})
	IconCone = drawShapes(
		shape{140, append(polygon{12, 2}, arc(12, 18, 8.5, 3.8, 0, 90)...)},
		shape{255, append(polygon{12, 2}, arc(12, 18, 8.5, 3.8, 90, 180)...)})
	IconRock = drawShapes(
		shape{140, polygon{9, 3.5, 16, 4.5, 17.5, 9, 22, 12.5, 20, 19.5, 12, 21, 4, 19.5, 2, 13, 5.5, 9.5}},
		shape{255, polygon{9, 3.5, 16, 4.5, 13.5, 11, 8, 14.5, 2, 13, 5.5, 9.5}})
	IconLine  = drawShapes(shape{170, polygon{4, 18, 18, 4, 20, 6, 6, 20}}, shape{255, circle(5, 19, 3)}, shape{255, circle(19, 5, 3)})
	IconVoxel = drawShapes(
		shape{255, polygon{12, 6.5, 16.6, 9, 12, 11.5, 7.4, 9}},
		shape{190, polygon{7, 9.8, 11.5, 12.3, 11.5, 17.5, 7, 15}},
		shape{120, polygon{17, 9.8, 17, 15, 12.5, 17.5, 12.5, 12.3}})

	IconSmooth = drawShapes(
		shape{110, polygon{2, 21, 2, 11, 5, 6, 8, 9, 12, 2.5, 15, 8, 18.5, 5.5, 22, 11, 22, 21}},
		shape{255, append(arc(12, 19, 10, 8, 180, 360), 22, 21, 2, 21)})
	IconRoughen = drawShapes(shape{255, polygon{2, 21, 2, 14, 5, 8, 8, 14.5, 12, 4, 15, 13, 18.5, 8, 22, 15, 22, 21}})
	IconFlatten = drawShapes(
		shape{110, polygon{5.5, 10.5, 9.5, 3.5, 13, 7.5, 15.5, 5.5, 18.5, 10.5}},
		shape{255, polygon{2, 21, 4.7, 12.5, 19.3, 12.5, 22, 21}})
	IconInflate = drawShapes(
		shape{170, append(arc(12, 21, 10, 8, 180, 360), 22, 21)},
		shape{255, polygon{12, 2, 17, 7.5, 13.4, 7.5, 13.4, 11.5, 10.6, 11.5, 10.6, 7.5, 7, 7.5}})
	IconErode = drawShapes(
		shape{170, append(arc(12, 11.5, 7.5, 6, 180, 0), 22, 11.5, 22, 21, 2, 21, 2, 11.5)},
		shape{255, polygon{12, 13.5, 17, 8, 13.4, 8, 13.4, 2.5, 10.6, 2.5, 10.6, 8, 7, 8}})
	IconExtrude = drawShapes(
		shape{150, polygon{12, 11, 22.5, 16.5, 12, 22, 1.5, 16.5}},
		shape{255, polygon{12, 1.5, 17, 7, 13.4, 7, 13.4, 17, 10.6, 17, 10.6, 7, 7, 7}})
	IconDig = drawShapes(
		shape{170, append(append(arc(12, 13, 10, 10.5, 180, 360), 22, 21, 18.5, 21), append(arc(12, 13, 6.5, 7, 360, 180), 5.5, 21, 2, 21)...)},
		shape{255, polygon{12, 10.5, 16.5, 16, 13.4, 16, 13.4, 21, 10.6, 21, 10.6, 16, 7.5, 16}})
)
