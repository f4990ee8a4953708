// MLIR's GPU runtime. Each function stands for the `mgpu` function of its name, and takes the site
// of the call before that function's own arguments.
#pragma once

#include "emulator/host_access.h"
#include "emulator/launch.h"

Stream *runtime_stream_create(const Site *site);
void runtime_stream_synchronize(const Site *site, Stream *stream);
void runtime_stream_wait_event(const Site *site, Stream *stream, Stream *event);
void runtime_event_record(const Site *site, Stream *event, Stream *stream);

void *runtime_mem_alloc(const Site *site, size_t size, Stream *stream, uint32_t is_host_shared);
void runtime_mem_free(const Site *site, void *start, Stream *stream);
void runtime_memcpy(const Site *site, void *to, const void *from, size_t size, Stream *stream);
void runtime_memset32(const Site *site, void *to, uint32_t value, size_t count, Stream *stream);
void runtime_memset16(const Site *site, void *to, uint32_t value, size_t count, Stream *stream);

void runtime_host_register(const Site *site, char *start, size_t size);
void runtime_host_unregister(const Site *site, char *start);
void runtime_host_register_memref(const Site *site, int64_t rank, const RankedMemref *memref,
                                  int64_t element_size);
void runtime_host_unregister_memref(const Site *site, int64_t rank, const RankedMemref *memref,
                                    int64_t element_size);

void runtime_launch(const LaunchSite *site, Kernel *kernel, int64_t grid_x, int64_t grid_y,
                    int64_t grid_z, int64_t block_x, int64_t block_y, int64_t block_z,
                    uint32_t dynamic_shared, Stream *stream, void *const *arguments);
void runtime_launch_cluster(const LaunchSite *site, Kernel *kernel, int64_t cluster_x,
                            int64_t cluster_y, int64_t cluster_z, int64_t grid_x, int64_t grid_y,
                            int64_t grid_z, int64_t block_x, int64_t block_y, int64_t block_z,
                            uint32_t dynamic_shared, Stream *stream, void *const *arguments);
