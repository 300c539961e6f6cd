// The CPU runner's __half: storage and conversions only.
#pragma once

#include <wavedice/distribution/narrow_float.hpp>

struct __half : wavedice::half {  // NOLINT(bugprone-reserved-identifier)
    using narrow_float::narrow_float;
};
