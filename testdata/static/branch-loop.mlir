func.func @count(%n: i32, %one: i32) {
  cf.br ^loop(%one : i32)
^loop(%i: i32):
  vector.print %i : i32
  %next = arith.addi %i, %one : i32
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  return
}
