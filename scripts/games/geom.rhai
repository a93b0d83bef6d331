//! A geometry workspace: ruler, compass, protractor and patty paper.
//
// Usage: algoslate run geom [PROBLEM.geom | DRAWING.yaml]
// With --watch, the picture follows the problem file. With --web, it is in a browser and takes fingers.

import "algoslate/geom" as geom;

play(geom::game(ARGS.get(0)));
