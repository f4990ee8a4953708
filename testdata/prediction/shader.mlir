module attributes {gpu.container_module,
                   spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @shaders {
    gpu.func @place() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %x = gpu.thread_id x
      gpu.return
    }
  }
}
