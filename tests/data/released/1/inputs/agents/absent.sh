#!/bin/sh
# Crashes at start-up.
read -r _
exit 1
