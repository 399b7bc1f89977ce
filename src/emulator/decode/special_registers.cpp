#include "emulator/decode/special_registers.hpp"

#include <map>

#include "emulator/block.hpp"

namespace gpulab::emulator {
namespace {

using Table = std::map<std::string, SpecialRegister>;

const Geometry& geometry(const Warp& warp) { return warp.launch().geometry; }

template <Index Dim3::*Axis>
void add_axis(Table& table, const std::string& suffix) {
  table["%tid" + suffix] = {
      [](const Warp& w, int lane) -> u32 { return geometry(w).block.at(w.thread(lane)).*Axis; }};
  table["%ntid" + suffix] = {[](const Warp& w, int) -> u32 { return geometry(w).block.*Axis; }};
  table["%ctaid" + suffix] = {
      [](const Warp& w, int) -> u32 { return geometry(w).grid.at(w.block().index()).*Axis; }, true};
  table["%cluster_ctaid" + suffix] = table["%cluster_ctarank"];
  table["%cluster_nctaid" + suffix] = table["%cluster_nctarank"];
  table["%clusterid" + suffix] = table["%ctaid" + suffix];
  table["%nclusterid" + suffix] = table["%nctaid" + suffix] = {
      [](const Warp& w, int) -> u32 { return geometry(w).grid.*Axis; }};
}

Table make_table() {
  Table table{
      {"WARP_SZ", {[](const Warp&, int) -> u32 { return warp_size; }}},
      {"%laneid", {[](const Warp&, int lane) -> u32 { return lane; }}},
      {"%lanemask_eq", {[](const Warp&, int lane) { return bit(lane); }}},
      {"%lanemask_lt", {[](const Warp&, int lane) { return bit(lane) - 1; }}},
      {"%lanemask_le", {[](const Warp&, int lane) { return 2 * bit(lane) - 1; }}},
      {"%lanemask_gt", {[](const Warp&, int lane) { return ~(2 * bit(lane) - 1); }}},
      {"%lanemask_ge", {[](const Warp&, int lane) { return ~(bit(lane) - 1); }}},
      {"%warpid", {[](const Warp& w, int) -> u32 { return w.index(); }}},
      {"%smid",
       {[](const Warp& w, int) -> u32 { return w.block().index() % geometry(w).sm_count; }, true}},
      // Larger clusters are refused, so each block is a cluster by itself.
      {"%cluster_ctarank", {[](const Warp&, int) -> u32 { return 0; }}},
      {"%cluster_nctarank", {[](const Warp&, int) -> u32 { return 1; }}},
      {"%envreg1", {[](const Warp& w, int) -> u32 { return geometry(w).grid_barrier >> 32; }}},
      {"%envreg2", {[](const Warp& w, int) -> u32 { return geometry(w).grid_barrier; }}},
      {"%nsmid", {[](const Warp& w, int) -> u32 { return geometry(w).sm_count; }}},
      {"%dynamic_smem_size",
       {[](const Warp& w, int) -> u32 { return geometry(w).dynamic_shared_bytes; }}},
  };
  add_axis<&Dim3::x>(table, ".x");
  add_axis<&Dim3::y>(table, ".y");
  add_axis<&Dim3::z>(table, ".z");
  return table;
}

}  // namespace

const SpecialRegister* find_special_register(const std::string& name) {
  static const Table table = make_table();
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace gpulab::emulator
