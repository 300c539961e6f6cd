#include <cstdio>

#include <gtest/gtest.h>

#include <support/device.hpp>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (!support::has_device()) {
        std::fprintf(stderr, "*** NO GPU FOUND: none of the tests in %s ran ***\n", argv[0]);
        return 77;
    }
    return RUN_ALL_TESTS();
}
