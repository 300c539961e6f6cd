// One file, so that each further GPU target compiles the headers once.
#include "draws.hpp"
#include "drop_in.hpp"
#include "fills.hpp"
