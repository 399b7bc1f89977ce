#compdef gpulab
# gpulab itself knows its commands, labs and parameters.
local -a offered=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}")"})
compadd -- ${offered:#*/}
compadd -S '' -- ${(M)offered:#*/}
