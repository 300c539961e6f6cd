// The build reads the version from here.
#pragma once

#define WAVEDICE_VERSION_MAJOR 0
#define WAVEDICE_VERSION_MINOR 3
#define WAVEDICE_VERSION_PATCH 0

/// For comparisons: 1.2.3 is 10203.
#define WAVEDICE_VERSION \
    (WAVEDICE_VERSION_MAJOR * 10000 + WAVEDICE_VERSION_MINOR * 100 + WAVEDICE_VERSION_PATCH)
