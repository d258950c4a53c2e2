//! Reads in bubblewrap's words which of its steps the system refused.

#[derive(Clone, Copy)]
pub enum Obstacle {
    /// The kernel has no user namespaces.
    NoNamespaces,
    TooManyNamespaces,
    NamespaceForbidden,
    /// It has a user namespace, but no rights in it.
    NoRights,
    MountForbidden,
    ProcMasked,
}

/// Parts of bubblewrap's messages, with what they mean where the error is a refusal.
const REFUSED: [(&str, Obstacle); 8] = [
    ("namespace failed: Operation not permitted", Obstacle::NamespaceForbidden),
    ("namespace failed: Permission denied", Obstacle::NoRights),
    ("loopback: Failed RTM_NEW", Obstacle::NoRights),
    ("setting up uid map", Obstacle::NoRights),
    ("setting up gid map", Obstacle::NoRights),
    ("Failed to make / slave", Obstacle::MountForbidden),
    ("pivot_root", Obstacle::MountForbidden),
    ("Can't mount proc", Obstacle::ProcMasked),
];

/// These say all by themselves.
const EXPLAINED: [(&str, Obstacle); 4] = [
    ("No permissions to creat", Obstacle::NamespaceForbidden),
    ("does not support user namespaces", Obstacle::NoNamespaces),
    ("max_*_namespaces exceeded", Obstacle::TooManyNamespaces),
    ("namespace failed: No space left", Obstacle::TooManyNamespaces),
];

impl Obstacle {
    pub fn named_by(said: &str) -> Option<Self> {
        let said = said.strip_prefix("bwrap: ")?;
        // The same step can fail for another reason, as under gVisor, which no permission mends.
        let is_refusal =
            ["Operation not permitted", "Permission denied"].map(|it| said.ends_with(it));
        let refused = REFUSED.iter().filter(|_| is_refusal.contains(&true));
        let found = EXPLAINED.iter().chain(refused).find(|(words, _)| said.contains(words));
        found.map(|(_, obstacle)| *obstacle)
    }
}
