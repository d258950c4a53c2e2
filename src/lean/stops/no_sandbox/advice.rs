//! The cause of each obstacle on one machine, and the steps that mend it there.

use std::fs;
use std::path::Path;

use super::Obstacle;
use crate::lean::install::Os;

const PROFILE: &str = "bwrap-userns-restrict";
/// The one program to which that profile applies.
const PROFILED: &str = "/usr/bin/bwrap";

/// All at once, since each obstacle in a container hides the next.
const CONTAINER: &str = "Start the container with\n  \
    docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
    --security-opt systempaths=unconfined ...\n\
    These lift its seccomp profile, its AppArmor profile and its masked paths, for all that runs in it.";

const INSTALLERS: [(&str, &str); 4] = [
    ("/usr/bin/apt-get", "apt-get install"),
    ("/usr/bin/dnf", "dnf install"),
    ("/usr/bin/pacman", "pacman -S"),
    ("/usr/bin/zypper", "zypper install"),
];

pub struct Machine<'a> {
    pub os: Os,
    /// `/`, except in tests.
    pub root: &'a Path,
    /// Such a user often has no `sudo`.
    pub as_root: bool,
}

impl Machine<'_> {
    pub fn install(&self) -> String {
        match INSTALLERS.iter().find(|(program, _)| self.has(program)) {
            Some((_, command)) => {
                // A fresh image has no list of packages.
                let update = command.starts_with("apt").then(|| "apt-get update".to_owned());
                let steps = update.into_iter().chain([format!("{command} bubblewrap")]);
                format!("Install it:{}", self.commands(steps))
            }
            None => "Install your system's package `bubblewrap`.".to_owned(),
        }
    }

    pub fn mend(&self, obstacle: Obstacle, bwrap: &Path) -> String {
        match obstacle {
            Obstacle::NoNamespaces => {
                "This kernel has no user namespaces. Use another: on Windows, that of WSL 2."
                    .to_owned()
            }
            Obstacle::TooManyNamespaces if self.is_set("user.max_user_namespaces", "0") => {
                self.switch_on("user.max_user_namespaces=15000")
            }
            Obstacle::TooManyNamespaces => {
                "No more namespaces may be made here. If this is a sandbox, run it outside."
                    .to_owned()
            }
            Obstacle::NamespaceForbidden
                if !self.as_root && self.is_set("kernel.unprivileged_userns_clone", "0") =>
            {
                self.switch_on("kernel.unprivileged_userns_clone=1")
            }
            Obstacle::NamespaceForbidden => {
                self.confined("Docker's seccomp profile forbids new namespaces")
            }
            Obstacle::MountForbidden => {
                self.confined("Docker's AppArmor and seccomp profiles forbid mounts")
            }
            Obstacle::ProcMasked => self.confined("Docker's masked paths forbid a new /proc"),
            Obstacle::NoRights => self.apparmor(bwrap),
        }
    }

    fn switch_on(&self, setting: &str) -> String {
        let place = if self.is_container() { ", on the container's host" } else { "" };
        let command = self.commands([format!("sysctl -w {setting}")]);
        format!("User namespaces are switched off. Switch them on{place}:{command}")
    }

    fn confined(&self, cause: &str) -> String {
        if self.has("/run/.containerenv") {
            "Podman's masked paths or its security profiles forbid this. Start the container with\n  \
             podman run --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
             --security-opt label=disable --security-opt unmask=ALL ..."
                .to_owned()
        } else if self.is_container() {
            format!("{cause}. {CONTAINER}")
        } else {
            format!(
                "A container, a service or a sandbox confines this process, as {cause}. \
                 Run it outside, or see `gen-lean guide install`."
            )
        }
    }

    fn apparmor(&self, bwrap: &Path) -> String {
        let cause = "AppArmor denies bubblewrap its rights in a user namespace";
        if !self.is_set("kernel.apparmor_restrict_unprivileged_userns", "1") {
            return format!(
                "On Ubuntu 24.04 this means that {cause}, until the profile `{PROFILE}` is loaded. \
                 That restriction is not seen here, so look for another security policy."
            );
        } else if self.is_container() {
            return format!(
                "On the container's host, {cause}. \
                 Load the profile `{PROFILE}` there, as `gen-lean guide install` shows."
            );
        }
        let (shipped, active) = (
            format!("/usr/share/apparmor/extra-profiles/{PROFILE}"),
            format!("/etc/apparmor.d/{PROFILE}"),
        );
        let mut packages = Vec::new();
        packages.extend((!self.has(&active) && !self.has(&shipped)).then_some("apparmor-profiles"));
        packages.extend((!self.has(PROFILED)).then_some("bubblewrap"));
        let mut steps = Vec::new();
        if !packages.is_empty() {
            steps.push("apt-get update".to_owned());
            steps.push(format!("apt-get install {}", packages.join(" ")));
        }
        if !self.has(&active) {
            steps.push(format!("install -m 644 {shipped} /etc/apparmor.d/"));
        }
        steps.push(format!("apparmor_parser -r {active}"));
        let advice = format!("{cause}. Load the profile `{PROFILE}`:{}", self.commands(steps));
        match fs::canonicalize(bwrap).unwrap_or_else(|_| bwrap.to_owned()) {
            real if real == Path::new(PROFILED) => advice,
            _ => format!(
                "{advice}\nIt applies to {PROFILED} alone, so put that before {} on PATH.",
                bwrap.display()
            ),
        }
    }

    /// Each on a line of its own, with root's rights.
    fn commands(&self, steps: impl IntoIterator<Item = String>) -> String {
        let sudo = if self.as_root { "" } else { "sudo " };
        steps.into_iter().map(|step| format!("\n  {sudo}{step}")).collect()
    }

    fn is_container(&self) -> bool {
        self.has("/.dockerenv") || self.has("/run/.containerenv")
    }

    fn has(&self, path: &str) -> bool {
        self.root.join(path.trim_start_matches('/')).exists()
    }

    fn is_set(&self, sysctl: &str, value: &str) -> bool {
        let file = self.root.join("proc/sys").join(sysctl.replace('.', "/"));
        fs::read_to_string(file).is_ok_and(|text| text.trim() == value)
    }
}
