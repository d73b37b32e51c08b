# One 40Gi card that is offered whole or in two halves. All three draw on the same counter, so
# the whole card cannot be granted while a half is held.
apiVersion: v1
kind: Node
metadata:
  name: node-c
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: partition
spec:
  selectors:
  - cel:
      expression: device.driver == "partition.example.com"
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: node-c-counters
spec:
  driver: partition.example.com
  nodeName: node-c
  pool: {name: node-c, generation: 1, resourceSliceCount: 2}
  sharedCounters:
  - name: card-0
    counters:
      memory: {value: 40Gi}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: node-c-partitions
spec:
  driver: partition.example.com
  nodeName: node-c
  pool: {name: node-c, generation: 1, resourceSliceCount: 2}
  devices:
  - name: half-0
    capacity: &half
      memory: {value: 20Gi}
    consumesCounters: [{counterSet: card-0, counters: *half}]
  - name: half-1
    capacity: *half
    consumesCounters: [{counterSet: card-0, counters: *half}]
  - name: whole
    capacity: &whole
      memory: {value: 40Gi}
    consumesCounters: [{counterSet: card-0, counters: *whole}]
