# Writes C++ block number `wanted` of a page to the file `source`. It fails unless the page has
# `expected` blocks, so that none goes untested.
/^```$/ { inside = 0 }
inside { program = program $0 "\n" }
/^```cpp$/ && ++blocks == wanted { inside = 1; program = "#line " (NR + 1) " \"" FILENAME "\"\n" }
END {
    if (blocks != expected) {
        print FILENAME " has " blocks " C++ blocks, but test/tutorial lists " expected > "/dev/stderr"
        exit 1
    }
    printf "%s", program > source
}
