#!/bin/sh
# Provides the token that the image's own settings refer to: LEXSTREAM_TOKEN, or else a random one that the volume keeps.
set -eu

if [ "${LEXSTREAM_CONFIG:-}" = /opt/lexstream/image.properties ]; then
  if [ -n "${LEXSTREAM_TOKEN:-}" ]; then
    (umask 077 && printf '%s\n' "$LEXSTREAM_TOKEN" >/data/token)
  elif [ ! -s /data/token ]; then
    (umask 077 && od -An -N16 -tx1 /dev/urandom | tr -d ' ' >/data/token)
    echo "lexstream: writes and the embedded broker need the token in /data/token" >&2
  fi
fi
exec lexstream "$@"
