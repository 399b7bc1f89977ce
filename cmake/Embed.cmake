# Writes OUTPUT, which defines embedded_files() to hold the text of each of FILES.
foreach(file IN LISTS FILES)
  file(READ "${file}" text)
  string(APPEND entries "      {\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"core/embedded.hpp\"

const gpulab::Files& gpulab::embedded_files() {
  static const Files files{
${entries}  };
  return files;
}
")
