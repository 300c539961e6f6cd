// The calls of HIP's runtime that rocRAND's CPU generators make, for a machine with no GPU.
#include <cstdlib>
#include <cstring>

#define SUCCEEDS(name) \
    int name() { return 0; }
#define ABORTS(name) \
    int name() { std::abort(); }

// NOLINTBEGIN(bugprone-reserved-identifier): HIP's own names
extern "C" {

SUCCEEDS(__hipRegisterFatBinary)
SUCCEEDS(__hipRegisterFunction)
SUCCEEDS(__hipUnregisterFatBinary)
SUCCEEDS(hipDeviceSynchronize)
SUCCEEDS(hipGetLastError)
SUCCEEDS(hipGetStreamDeviceId)

// These must exist, but are not called.
ABORTS(__hipPopCallConfiguration)
ABORTS(__hipPushCallConfiguration)
ABORTS(hipFree)
ABORTS(hipGetErrorName)
ABORTS(hipLaunchKernel)
ABORTS(hipMalloc)
ABORTS(hipMemcpy)
ABORTS(hipMemcpyAsync)

int hipGetDevice(int* device) { return *device = 0; }
int hipStreamGetFlags(void* /*stream*/, int* flags) { return *flags = 0; }

int hipGetDevicePropertiesR0600(void* properties) {
    constexpr std::size_t bytes = 1472;  // of hipDeviceProp_t in HIP 6
    std::memset(properties, 0, bytes);
    return 0;
}
int hipHostMalloc(void** memory, std::size_t bytes) {
    *memory = std::malloc(bytes);
    return *memory == nullptr ? 2 : 0;
}
int hipHostFree(void* memory) {
    std::free(memory);
    return 0;
}
int hipLaunchHostFunc(void* /*stream*/, void (*work)(void*), void* argument) {
    work(argument);
    return 0;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
