//! A set of registers.

use super::Reg;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct RegSet([u128; 2]);

impl RegSet {
    fn position(reg: Reg) -> (usize, u128) {
        (usize::from(reg / 128), 1 << (reg % 128))
    }

    pub fn insert(&mut self, reg: Reg) {
        let (half, bit) = Self::position(reg);
        self.0[half] |= bit;
    }

    pub fn contains(&self, reg: Reg) -> bool {
        let (half, bit) = Self::position(reg);
        self.0[half] & bit != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> Self {
        let mut set = Self::default();
        for reg in regs {
            set.insert(reg);
        }
        set
    }
}
