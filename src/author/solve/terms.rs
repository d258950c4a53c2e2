//! The two forms in which a certificate holds many items.

/// Joins hexadecimal numbers into one, with `digits` digits for each and the first lowest.
pub fn pack(numbers: impl DoubleEndedIterator<Item = impl AsRef<str>>, digits: usize) -> String {
    let padded = numbers.rev().map(|number| {
        let number = number.as_ref();
        "0".repeat(digits - number.len()) + number
    });
    padded.collect()
}

/// A `Tree` of some terms, of which there is at least one.
pub fn tree(items: &[impl AsRef<str>]) -> String {
    fn every(items: &[impl AsRef<str>], first: usize, gap: usize) -> String {
        if first + gap >= items.len() {
            return format!(".leaf ({})", items[first].as_ref());
        }
        let [even, odd] = [first, first + gap].map(|first| every(items, first, 2 * gap));
        format!(".node ({even})\n  ({odd})")
    }
    every(items, 0, 1)
}
