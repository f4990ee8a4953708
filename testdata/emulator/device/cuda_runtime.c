// MLIR's GPU runtime on CUDA's driver API, for comparing the emulator with a device. Packaged
// builds of MLIR do not ship their own. Any error ends the program.
#include <cuda.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *allocated, *aligned;
    int64_t offset;
    int64_t sizes[];
} Memref;

#define CHECK(call) check((call), #call)

static void check(CUresult result, const char *call) {
    if (result == CUDA_SUCCESS)
        return;
    printf("%s fails with %d\n", call, result);
    exit(1);
}

__attribute__((constructor(101))) static void open_device(void) {
    CUcontext context;
    setenv("CUDA_MODULE_LOADING", "EAGER", 1); // else a spinning kernel can block a later one
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuCtxSetLimit(CU_LIMIT_PRINTF_FIFO_SIZE, 16 << 20));
    CHECK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 16 << 10));
}

CUmodule mgpuModuleLoadJIT(const char *ptx) {
    CUmodule module;
    CHECK(cuModuleLoadData(&module, ptx));
    return module;
}

CUfunction mgpuModuleGetFunction(CUmodule module, const char *name) {
    CUfunction function;
    CHECK(cuModuleGetFunction(&function, module, name));
    return function;
}

void mgpuLaunchKernel(CUfunction function, intptr_t gx, intptr_t gy, intptr_t gz, intptr_t bx,
                      intptr_t by, intptr_t bz, int32_t shared, CUstream stream, void **arguments) {
    CHECK(cuLaunchKernel(function, gx, gy, gz, bx, by, bz, shared, stream, arguments, NULL));
}

CUstream mgpuStreamCreate(void) {
    CUstream stream;
    CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    return stream;
}

CUevent mgpuEventCreate(void) {
    CUevent event;
    CHECK(cuEventCreate(&event, CU_EVENT_DISABLE_TIMING));
    return event;
}

CUdeviceptr mgpuMemAlloc(uint64_t size, CUstream stream, uint8_t is_host_shared) {
    CUdeviceptr memory;
    CHECK(is_host_shared ? cuMemAllocManaged(&memory, size, CU_MEM_ATTACH_GLOBAL)
                         : cuMemAlloc(&memory, size));
    return memory;
}

void mgpuMemHostRegisterMemRef(int64_t rank, const Memref *memref, int64_t element_size) {
    int64_t size = element_size;
    for (int64_t dimension = 0; dimension < rank; dimension++)
        size *= memref->sizes[dimension];
    CHECK(cuMemHostRegister(memref->aligned + memref->offset * element_size, size, 0));
}

void mgpuMemHostUnregisterMemRef(int64_t rank, const Memref *memref, int64_t element_size) {
    CHECK(cuMemHostUnregister(memref->aligned + memref->offset * element_size));
}

void mgpuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    CHECK(cuMemcpyAsync(to, from, size, stream));
}

void mgpuMemset32(CUdeviceptr to, uint32_t value, size_t count, CUstream stream) {
    CHECK(cuMemsetD32Async(to, value, count, stream));
}

void mgpuMemFree(CUdeviceptr memory) { CHECK(cuMemFree(memory)); }
void mgpuStreamSynchronize(CUstream stream) { CHECK(cuStreamSynchronize(stream)); }
void mgpuStreamWaitEvent(CUstream stream, CUevent event) { CHECK(cuStreamWaitEvent(stream, event, 0)); }
void mgpuEventRecord(CUevent event, CUstream stream) { CHECK(cuEventRecord(event, stream)); }
void mgpuEventSynchronize(CUevent event) { CHECK(cuEventSynchronize(event)); }

// These go with the process.
void mgpuModuleUnload(CUmodule module) {}
void mgpuStreamDestroy(CUstream stream) {}
void mgpuEventDestroy(CUevent event) {}
