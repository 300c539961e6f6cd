// The one source file of wavedice::generators.
#define WAVEDICE_NO_VENDOR_HEADERS
#include <wavedice/compat/generators.hpp>
