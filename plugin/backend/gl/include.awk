# Prints a shader with its #include lines replaced by the files they name, as GLSL cannot.
function expand(path,    line, parts, status) {
    while ((status = getline line < path) > 0) {
        if (line ~ /^#include "/) {
            split(line, parts, "\"")
            expand("shaders/" parts[2])
        } else {
            print line
        }
    }
    if (status < 0) {
        print "Cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
}

BEGIN { expand(ARGV[1]) }
