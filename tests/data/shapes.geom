# One of each statement.
Point { pos = (0, 0), manipulable = true }
Triangle { pos = (5, 3), angle = 5, b = 6, s = 10, theta = 50, manipulable = true, scalable = true, label = "ABC" }
Parallelogram { pos = (5, -3), angle = 5, b = 6, s = 10, theta = 50 }
Circle { pos = (-3, -3), r = 2 }
Line { pos = (-18, -12), length = 4, manipulable = true }
Quadrilateral { pos = (-16, 4), b = 6, s1 = 2, s2 = 4, theta = 90, phi = 120 }
Text { pos = (-10, 13), text = "Copy the triangle" }
