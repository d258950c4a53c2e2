//! Hands out the places in which Lean keeps worlds, and takes them back.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Slots(Rc<RefCell<Unused>>);

#[derive(Default)]
struct Unused {
    /// Those that Lean still fills, and those that it has emptied.
    stale: Vec<usize>,
    empty: Vec<usize>,
    from: usize,
}

pub struct Slot {
    pub number: usize,
    /// The number of the process that has its world, or 0.
    pub filled_in: Cell<usize>,
    home: Slots,
}

impl Slots {
    pub fn take(&self) -> Slot {
        let unused = &mut *self.0.borrow_mut();
        let number = unused.stale.pop().or_else(|| unused.empty.pop()).unwrap_or(unused.from);
        unused.from = unused.from.max(number + 1);
        Slot { number, filled_in: Cell::new(0), home: self.clone() }
    }

    /// The slots that Lean should now empty.
    pub fn sweep(&self) -> Vec<usize> {
        let unused = &mut *self.0.borrow_mut();
        unused.empty.extend(&unused.stale);
        std::mem::take(&mut unused.stale)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.home.0.borrow_mut().stale.push(self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_used_again_or_else_emptied_once() {
        let slots = Slots::default();
        let [first, second, _held] = [(); 3].map(|()| slots.take());
        drop((first, second));
        let again = slots.take();
        assert_eq!((again.number, slots.sweep(), slots.sweep()), (1, vec![0], vec![]));
        assert_eq!([slots.take(), slots.take()].map(|slot| slot.number), [0, 3]);
    }
}
