// Host code: the standard headers that the library uses. Kernel code often defines these
// names as macros, and the standard headers would fail on them or undefine them.
#pragma once

#pragma push_macro("abs")
#undef abs
#pragma push_macro("clamp")
#undef clamp
#pragma push_macro("e")
#undef e
#pragma push_macro("lerp")
#undef lerp
#pragma push_macro("max")
#undef max
#pragma push_macro("min")
#undef min
#pragma push_macro("pi")
#undef pi

#include <math.h>    // NOLINT(modernize-deprecated-headers): the global names are wanted
#include <string.h>  // NOLINT(modernize-deprecated-headers)

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#pragma pop_macro("abs")
#pragma pop_macro("clamp")
#pragma pop_macro("e")
#pragma pop_macro("lerp")
#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("pi")
