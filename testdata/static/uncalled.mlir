func.func private @spare(%x: f32) -> f32 {
  %y = math.erf %x : f32
  return %y : f32
}

func.func @same(%x: f32) -> f32 {
  return %x : f32
}
