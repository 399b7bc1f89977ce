// Linked lists in managed memory, reached through __managed__ variables.
#include <cstdio>

struct Node {
  int value;
  Node* next;
};

__managed__ Node* heads[4];
__managed__ int total = 1000;

__global__ void walk() {
  for (Node* node = heads[threadIdx.x]; node; node = node->next) {
    atomicAdd(&total, node->value);
    node->value *= 2;
  }
}

int main() {
  printf("total at first: %d\n", total);
  for (int list = 0; list < 4; list++) {
    for (int i = 0; i <= list; i++) {
      Node* node;
      cudaMallocManaged(&node, sizeof(Node));
      *node = {10 * list + i, heads[list]};
      heads[list] = node;
    }
  }
  walk<<<1, 4>>>();
  cudaDeviceSynchronize();
  printf("total: %d\n", total);
  for (int list = 0; list < 4; list++) {
    printf("list %d:", list);
    while (Node* node = heads[list]) {
      printf(" %d", node->value);
      heads[list] = node->next;
      cudaFree(node);
    }
    printf("\n");
  }
}
