#!/bin/sh
# Never gets ready.
while :; do :; done
