// Prints the first GPU's description as a JSON object, for the results of tools/gpu_bundle/run.
#include <exception>

#include <support/device.hpp>

#include "records.hpp"

#if defined(__CUDACC__)
constexpr const char* vendor_library = "cuRAND";
#else
constexpr const char* vendor_library = "rocRAND";
#endif

int main() try {
    hipDeviceProp_t device{};
    int driver_version = 0;
    support::check(hipGetDeviceProperties(&device, 0));
    support::check(hipDriverGetVersion(&driver_version));
    std::printf(
        "{\"name\": %s, \"multiprocessor_count\": %d, \"driver_api_version\": %d, "
        "\"vendor_library\": \"%s\"}\n",
        bench::quote_json(device.name).c_str(), device.multiProcessorCount, driver_version,
        vendor_library);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
