# A node of 4 CPUs that takes two disks, a priority above the default, and one disk with its claim.
apiVersion: v1
kind: Node
metadata:
  name: node-d
  labels: {pool: small}
status:
  allocatable: {cpu: "4", memory: 8Gi}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: node-d
spec:
  drivers:
  - {name: disk.example.com, nodeID: node-d, allocatable: {count: 2}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-1
spec:
  csi: {driver: disk.example.com, volumeHandle: vol-0a1b}
  claimRef: {namespace: jobs, name: data}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: jobs
spec:
  volumeName: disk-1
