// Our CPU generators against the vendors': as recorded, and value by value where a library is at
// hand.
#include <cstdlib>

#include "comparison.hpp"

namespace host_api {
namespace {

struct recording {
    int type;
    unsigned seed;
    digest made;
};

const recording recordings[] = {
#include "recorded.inc"
};

// rocRAND makes the MRGs' double normals from floats, which are coarse where the radius is small.
bool has_coarse_doubles(generator_type type) { return type.number == 402 || type.number == 405; }

FOR_EACH_TYPE(Vendor);

TEST_P(Vendor, AgreesAsRecorded) {
    int found = 0;
    for (const recording& theirs : recordings) {
        if (theirs.type != GetParam().number) continue;
        ++found;
        SCOPED_TRACE(theirs.seed);
        const digest made = digest_of(GetParam(), script(ours, GetParam(), theirs.seed).run());
        EXPECT_EQ(made.hash, theirs.made.hash);
        EXPECT_NEAR(made.normals[0], theirs.made.normals[0], 2e-3);
        EXPECT_NEAR(made.normals[1], theirs.made.normals[1], 2e-6);
        EXPECT_NEAR(made.normals[2], theirs.made.normals[2],
                    has_coarse_doubles(GetParam()) ? 2e-6 : 1e-13);
    }
    EXPECT_GT(found, 0);
}

TEST_P(Vendor, AgreesValueByValue) {
    const generator_type type = GetParam();
    const char* path =
        std::getenv(type.api == vendor::curand ? "CURAND_LIBRARY" : "ROCRAND_LIBRARY");
    if (path == nullptr) GTEST_SKIP() << "CURAND_LIBRARY or ROCRAND_LIBRARY is not set";
    const char* wanted = std::getenv("SCRIPTS");
    for (unsigned seed = 0; seed < (wanted == nullptr ? 1 : std::stoul(wanted)); ++seed) {
        const auto theirs = script(load(path), type, 100 + seed).run();
        const auto mine = script(ours, type, 100 + seed).run();
        std::string calls;
        for (std::size_t i = 0; i < mine.size(); ++i) {
            calls += mine[i].call + "; ";
            ASSERT_EQ(mine[i].status, theirs[i].status) << calls;
            if (!is_comparable(type, mine[i])) continue;
            const double tolerance =
                std::max(tolerance_for(mine[i]), has_coarse_doubles(type) ? 2e-4 : 0);
            ASSERT_TRUE(agree(mine[i], theirs[i], tolerance)) << "script " << seed << ": " << calls;
        }
    }
}

}  // namespace
}  // namespace host_api
