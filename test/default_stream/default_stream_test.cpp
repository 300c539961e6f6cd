#include <gtest/gtest.h>

namespace legacy {
int count_launches();
}
namespace per_thread {
int count_launches();
}

TEST(DefaultStream, IsThatOfTheCallersFile) {
    EXPECT_EQ(legacy::count_launches(), 14);
    EXPECT_EQ(per_thread::count_launches(), 14);
}
