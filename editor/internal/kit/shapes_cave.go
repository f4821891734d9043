package kit

// Icons for the modes of the Cave tool.
var (
	IconDripstone = drawShapes(
		shape{255, polygon{2, 2, 22, 2, 22, 4, 20.5, 4.5, 19, 10, 17.5, 4.5, 14.5, 4.5, 12, 13.5, 9.5, 4.5, 7, 4.5, 5.5, 9, 4, 4.5, 2, 4}},
		shape{170, polygon{2, 22, 2, 20.5, 9, 20, 10.6, 16, 12, 15, 13.4, 16, 15, 20, 17, 20, 18.2, 16.8, 19.8, 16.8, 21, 20.5, 22, 20.5, 22, 22}})
	IconFlowstone = drawShapes(
		shape{120, append(arc(3, 22, 19, 8, 270, 360), 3, 22)},
		shape{185, append(arc(3, 15.5, 14, 7.5, 270, 360), 3, 15.5)},
		shape{255, append(arc(3, 9, 9, 7, 270, 360), 3, 9)})
	IconStrata = drawShapes(
		shape{255, polygon{2, 2, 21, 4.5, 21, 8.5, 2, 6}}, shape{120, polygon{2, 6, 16, 7.8, 16, 11, 2, 9.2}},
		shape{255, polygon{2, 9.2, 22, 11.8, 22, 14.8, 2, 12.2}}, shape{120, polygon{2, 12.2, 17, 14.2, 17, 17.6, 2, 15.6}},
		shape{255, polygon{2, 15.6, 21, 18.1, 21, 22, 2, 22}})
	IconRubble = drawShapes(
		shape{170, polygon{1.5, 21.5, 3, 14.5, 10, 13.5, 12, 21.5}}, shape{210, polygon{13, 21.5, 12, 15.5, 19, 14.5, 22.5, 21.5}},
		shape{255, polygon{7, 12.8, 8, 7, 14.5, 6, 17, 13.6, 11.5, 14.4}}, shape{170, polygon{17.5, 2, 21, 3, 20.5, 6.5, 17, 5.5}})
	IconWeather = drawShapes(
		shape{170, append(append(append(arc(5.3, 13, 3.3, 4, 180, 0), arc(12, 13, 3.4, 4, 180, 0)...), arc(18.7, 13, 3.3, 4, 180, 0)...), 22, 22, 2, 22)},
		shape{255, append(polygon{12, 1.5}, arc(12, 8.5, 3.4, 3.4, -30, 210)...)})
)
