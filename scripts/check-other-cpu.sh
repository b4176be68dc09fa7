#!/usr/bin/env bash
# Runs the samples' logs and goldens, and the pinned hash of the portable maths, on the other CPU (x64 from arm64, or
# arm64 from x64) under qemu. Needs Linux, qemu-user-static and micromamba. Arguments go to `retick test`.
set -euo pipefail
cd "$(dirname "$0")/.."

case "$(uname -sm)" in
  'Linux aarch64') cpu=x64 machine=x86_64 platform=linux-64 ;;
  'Linux x86_64') cpu=arm64 machine=aarch64 platform=linux-aarch64 ;;
  *) echo "This check needs Linux on arm64 or x64, not $(uname -sm)." >&2 && exit 2 ;;
esac
for program in "qemu-$machine-static" micromamba; do
  command -v "$program" >/dev/null || { echo "$program is not installed." >&2 && exit 2; }
done

version_of() { node -p "JSON.parse(fs.readFileSync('node_modules/$1/package.json', 'utf8')).version"; }
major=$(node -p 'parseInt(process.versions.node)')
canvas=$(version_of @napi-rs/canvas)
rolldown=$(version_of rolldown)
tools="$PWD/node_modules/.cache/other-cpu/$cpu-node$major-canvas$canvas-rolldown$rolldown"

if [[ ! -e $tools/complete ]]; then
  rm -rf "$tools"
  # The sysroot is that CPU's C library. The solver cannot detect its version from here.
  CONDA_OVERRIDE_GLIBC=2.28 micromamba create --yes --quiet --prefix "$tools/node" --platform "$platform" \
    --override-channels --channel conda-forge "nodejs=$major" "sysroot_$platform=2.28"
  # Without --force, npm rejects packages for another CPU.
  npm install --prefix "$tools" --no-save --force --ignore-scripts --no-audit --loglevel=error \
    "@napi-rs/canvas-linux-$cpu-gnu@$canvas" "@rolldown/binding-linux-$cpu-gnu@$rolldown"
  touch "$tools/complete"
fi

cat >"$tools/launch" <<'END'
#!/bin/sh
touch "$OTHER_TOOLS/launched"
NODE_PATH="$OTHER_TOOLS/node_modules" exec "$OTHER_QEMU" -L "$OTHER_SYSROOT" "$OTHER_TOOLS/node/bin/node" "$@"
END
chmod +x "$tools/launch"
export OTHER_QEMU="qemu-$machine-static" OTHER_TOOLS="$tools" OTHER_SYSROOT="$tools/node/$machine-conda-linux-gnu/sysroot"

maths="import('./core/src/math/testing/accuracy.ts').then(({ fingerprint }) => console.log(process.arch, fingerprint(1000)))"
here=$(node -e "$maths")
there=$("$tools/launch" -e "$maths")
echo "The hash of the portable maths: $here, $there"
[[ $there == "$cpu ${here#* }" ]] || { echo "They should be equal, and the second from $cpu." >&2 && exit 1; }

# `retick test` plays, paints and compares in worker processes, so those are what runs under qemu. Their parent stays
# on this CPU: in qemu 7.2, an x64 Node crashes as soon as a child of its own ends.
rm "$tools/launched"
node --import 'data:text/javascript,process.execPath = process.env.OTHER_TOOLS + "/launch"' \
  cli/src/main.ts test --timeout 600 "${@:-fixtures}"
[[ -e $tools/launched ]] || { echo "No worker ran on $cpu." >&2 && exit 1; }
