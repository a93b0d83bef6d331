//! Adding up without losing digits.

/// Exact for integers. Floats carry their rounding error along, as in Neumaier's summation.
#[derive(Default)]
pub struct Total {
    whole: i128,
    has_floats: bool,
    floats: f64,
    lost: f64,
}

impl Total {
    #[inline]
    pub fn add_integer(&mut self, n: i64) {
        self.whole += i128::from(n);
    }

    #[inline]
    pub fn add_float(&mut self, x: f64) {
        let sum = self.floats + x;
        let (larger, smaller) =
            if self.floats.abs() >= x.abs() { (self.floats, x) } else { (x, self.floats) };
        self.lost = if sum.is_finite() { self.lost + ((larger - sum) + smaller) } else { 0.0 };
        self.floats = sum;
        self.has_floats = true;
    }

    /// The total, if only integers were added.
    pub fn exact(&self) -> Option<i128> {
        (!self.has_floats).then_some(self.whole)
    }

    pub fn as_float(&self) -> f64 {
        self.floats + self.lost + self.whole as f64
    }
}
