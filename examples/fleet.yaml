# Two tenants and two nodes. node-a has two 80Gi GPUs and a NIC that claims can share;
# node-b has two 24Gi GPUs that are only handed out whole.
apiVersion: v1
kind: Namespace
metadata:
  name: ml
---
apiVersion: v1
kind: Namespace
metadata:
  name: research
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu
spec:
  selectors:
  - cel:
      expression: device.driver == "gpu.example.com"
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: nic
spec:
  selectors:
  - cel:
      expression: device.driver == "nic.example.com"
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    rack: r1
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels:
    rack: r2
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: node-a-gpus
spec:
  driver: gpu.example.com
  nodeName: node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices:
  - name: gpu-0
    allowMultipleAllocations: true
    attributes:
      model: {string: large}
      uuid: {string: GPU-a0}
      resource.kubernetes.io/pcieRoot: {string: "pci0000:00"}
    capacity:
      memory:
        value: 80Gi
        # A request is rounded up to the next 5Gi.
        requestPolicy:
          default: 10Gi
          validRange: {min: 5Gi, step: 5Gi}
  - name: gpu-1
    allowMultipleAllocations: true
    attributes:
      model: {string: large}
      uuid: {string: GPU-a1}
      resource.kubernetes.io/pcieRoot: {string: "pci0000:80"}
    capacity:
      memory:
        value: 80Gi
        requestPolicy:
          default: 10Gi
          validRange: {min: 5Gi, step: 5Gi}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: node-a-nics
spec:
  driver: nic.example.com
  nodeName: node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices:
  - name: nic-0
    allowMultipleAllocations: true
    attributes:
      resource.kubernetes.io/pcieRoot: {string: "pci0000:80"}
    capacity:
      bandwidth:
        value: 100G
        # A request is rounded up to the next of these sizes.
        requestPolicy:
          default: 1G
          validValues: [1G, 10G, 25G, 100G]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: node-b-gpus
spec:
  driver: gpu.example.com
  nodeName: node-b
  pool: {name: node-b, generation: 1, resourceSliceCount: 1}
  devices:
  - name: gpu-0
    attributes:
      model: {string: small}
      uuid: {string: GPU-b0}
      resource.kubernetes.io/pcieRoot: {string: "pci0000:00"}
    capacity:
      memory: {value: 24Gi}
  - name: gpu-1
    attributes:
      model: {string: small}
      uuid: {string: GPU-b1}
      resource.kubernetes.io/pcieRoot: {string: "pci0000:00"}
    capacity:
      memory: {value: 24Gi}
