// Evicts all other data from the caches, like the kernel of the same name in helpers.cu.
kernel void read_everything(global uint4* quads) {
  const uint4 quad = quads[get_global_id(0)];
  if ((quad.x | quad.y | quad.z | quad.w) != 0) quads[0] = quad;
}
