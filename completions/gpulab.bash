#!/usr/bin/env bash
# gpulab itself knows its commands, labs and parameters.
_gpulab() {
  mapfile -t COMPREPLY < <("${COMP_WORDS[0]}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o filenames -F _gpulab gpulab
