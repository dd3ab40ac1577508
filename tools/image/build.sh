#!/usr/bin/env bash
# Builds the image, with Docker or else buildah, and tries it from within. `make test-image` runs this.
# Arguments go to the build.
set -euo pipefail
cd "$(dirname "$0")/../.."
tag=localhost/afterword:test
trial=$(cat tools/image/trial.py)

if docker info >/dev/null 2>&1; then
    docker build --tag "$tag" "$@" .
    docker run --rm --network none "$tag" python -c "$trial"
    exit
fi
command -v buildah >/dev/null || { echo "This needs a running Docker, or buildah." >&2 && exit 1; }

# These two need nothing of the kernel, so they also work inside a container.
export BUILDAH_ISOLATION=chroot STORAGE_DRIVER=vfs
base=docker.io/library/$(sed -n '1s/^FROM \([^ ]*\).*/\1/p' Dockerfile)
if [[ ${STAND_IN:-} ]]; then
    # For a machine that reaches a Debian mirror and no registry. Debian 12 has the base image's Python.
    root=$(mktemp -d)
    debootstrap --variant=minbase --include=ca-certificates,python3-pip,python3-venv,python-is-python3 \
        bookworm "$root" "$STAND_IN" >/dev/null
    # Such a mirror may have a certificate that only this machine trusts.
    certificates=/etc/ssl/certs/ca-certificates.crt
    cp "$certificates" "$root$certificates"
    container=$(buildah from scratch)
    buildah add --quiet "$container" "$root" /
    buildah config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin --env PIP_CERT="$certificates" "$container"
    buildah commit --quiet --rm "$container" "$base"
    rm -r "$root"
fi
buildah build --format docker --tag "$tag" "$@" .
container=$(buildah from "$tag")
trap 'buildah rm "$container" >/dev/null' EXIT
buildah run "$container" python -c "$trial"
