# gpulab itself knows its commands, labs and parameters.
function __gpulab_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    command $words[1] --complete $words[2..-1] "$current"
end
complete -c gpulab -f -a '(__gpulab_complete)'
