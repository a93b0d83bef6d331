use crate::figure::Figure;
use crate::values::look::Look;
use crate::values::prelude::*;
use crate::values::shapes::sketch_of;

pub const TOPIC: Topic = Topic { title: "Drawing shapes", functions: FUNCTIONS, kinds: &[] };

natives!(
    /// Shapes in one figure, as a textbook draws them. Give an array, or a map whose keys label the
    /// shapes.
    ///
    /// A key such as `ABC` names a polygon's corners. Equal sides get ticks, equal corners arcs,
    /// and right angles a square. Options: `marks` (false leaves those out), `measures` (true
    /// writes lengths and angles), `angles` (more to mark, each `[a, vertex, b]`) and `lengths`
    /// (more to tick if equal, each `[p, q]`); and those of `draw`.
    ///
    /// ```rhai
    /// let triangle = polygon([[0, 0], [6, 0], [3, 4]]);
    /// sketch(#{ABC: triangle, M: [3, 0], h: segment([3, 0], [3, 4])}).save("height.svg");
    /// assert(read_text("height.svg").contains(">M<"));
    /// ```
    fn sketch(shapes: &Dynamic, options: Options) -> Res<Figure> {
        let (look, figure) = (Look::read(&options)?, sketch_of(shapes, &options)?);
        options.finish()?;
        look.dress(figure)
    }
);
