about("Skylight", "Takes away the rock above the cavern's great hall, and breaks through its roof.")

carve(above(190))
carve(tube([(18, 0, 60), (34, -16, 130), (50, -32, 200)], [14, 17, 22]))
