//! Letters of 3 by 5 dots, so that a picture needs no font file.

const LETTERS: &str = "abcdefghiklmnoprstuvw0123456789,()/";

/// One octal digit a row, from the top.
const SHAPES: [u16; LETTERS.len()] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o55655,
    0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552,
    0o55775, 0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757,
    0o75717, 0o00024, 0o12221, 0o42224, 0o11244,
];

/// The (x, y) of a letter's dots. Any other character is a space.
pub fn dots(letter: char) -> impl Iterator<Item = (usize, usize)> {
    let shape = LETTERS.find(letter.to_ascii_lowercase()).map_or(0, |at| SHAPES[at]);
    (0..15).filter(move |dot| shape >> (14 - dot) & 1 == 1).map(|dot| (dot % 3, dot / 3))
}
