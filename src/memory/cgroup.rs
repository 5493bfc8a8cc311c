//! The memory limit of a container or a batch job, under either version of Linux's control groups.

use std::path::{Path, PathBuf};

/// The least limit on this process's group and those above it. `read` gives a file's text.
pub(super) fn limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let mounts = read(Path::new("/proc/self/mountinfo")).unwrap_or_default();
    let mut limits = Vec::new();
    for (mount, below) in groups.lines().flat_map(|line| locations(line, &mounts)) {
        for group in below.ancestors().map(|group| mount.join(group)) {
            for name in ["memory.max", "memory.high", "memory.limit_in_bytes"] {
                limits.extend(read(&group.join(name)).and_then(|text| number(&text)));
            }
            // Version 1 also reports the limits of groups that are out of sight.
            let statistics = read(&group.join("memory.stat")).unwrap_or_default();
            let inherited = |line: &str| number(line.strip_prefix("hierarchical_memory_limit ")?);
            limits.extend(statistics.lines().find_map(inherited));
        }
    }
    limits.into_iter().min()
}

fn number(text: &str) -> Option<u64> {
    text.trim().parse().ok()
}

/// For a line of `/proc/self/cgroup` that governs memory: each mount, and the group's path in it.
fn locations(line: &str, mounts: &str) -> Vec<(PathBuf, PathBuf)> {
    let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else {
        return Vec::new();
    };
    let has_memory = |list: &str| list.split(',').any(|name| name == "memory");
    let location = |mount: &str| {
        let (place, system) = mount.split_once(" - ")?;
        let governs = match system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup2", ..] => controllers.is_empty(),
            ["cgroup", _, options] => has_memory(controllers) && has_memory(options),
            _ => false,
        };
        let mut fields = place.split(' ').skip(3).map(|field| field.replace(r"\040", " "));
        let (root, point) = (fields.next()?, fields.next()?);
        // A container often sees only its own part of the tree, mounted as the whole.
        let below = Path::new(group).strip_prefix(root).unwrap_or(Path::new(""));
        governs.then(|| (point.into(), below.into()))
    };
    mounts.lines().filter_map(location).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const V1: &str = "35 25 0:30 / /sys/fs/cgroup/memory rw shared:9 - cgroup cgroup rw,memory\n";
    const V2: &str = "26 25 0:23 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";
    const NONE: &str = "9223372036854771712\n";

    fn limit_with(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        limit(|path| match path.to_str()? {
            "/proc/self/cgroup" => Some(groups.into()),
            "/proc/self/mountinfo" => Some(mounts.into()),
            _ => {
                let found = files.iter().find(|f| path == Path::new("/sys/fs/cgroup").join(f.0));
                found.map(|file| file.1.into())
            }
        })
    }

    #[test]
    fn version_1_limits_a_slurm_step_by_its_job() {
        let files = [
            ("memory/slurm/job_7/step_0/memory.limit_in_bytes", NONE),
            ("memory/slurm/job_7/memory.limit_in_bytes", "4000\n"),
            ("memory/other/memory.limit_in_bytes", "1\n"),
            ("memory/memory.limit_in_bytes", NONE),
        ];
        let groups = "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7/step_0\n0::/\n";
        assert_eq!(limit_with(groups, &format!("{V1}{V2}"), &files), Some(4000));
    }

    #[test]
    fn version_1_is_read_from_inside_a_container() {
        let mounts = V1.replace(" / ", " /docker/abc ");
        let own = [("memory/memory.limit_in_bytes", "500\n")];
        assert_eq!(limit_with("4:memory:/docker/abc\n", &mounts, &own), Some(500));
        let hidden = [own[0], ("memory/memory.stat", "rss 1\nhierarchical_memory_limit 300\n")];
        assert_eq!(limit_with("4:memory:/docker/abc\n", &mounts, &hidden), Some(300));
    }

    #[test]
    fn version_2_takes_the_least_limit_above() {
        let mut files = vec![("a/b/memory.max", "max\n"), ("c/memory.max", "1\n")];
        assert_eq!(limit_with("0::/a/b\n", V2, &files), None);
        files.push(("a/memory.max", "900\n"));
        assert_eq!(limit_with("0::/a/b\n", V2, &files), Some(900));
        files.push(("a/b/memory.high", "700\n"));
        assert_eq!(limit_with("0::/a/b\n", V2, &files), Some(700));
    }
}
