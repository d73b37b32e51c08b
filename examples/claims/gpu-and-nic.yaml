# Shares of a GPU and a NIC under the same PCIe root: both or neither. Only gpu-1 is beside the NIC.
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: inference
  namespace: ml
spec:
  devices:
    requests:
    - name: gpu
      exactly:
        deviceClassName: gpu
        capacity:
          requests:
            memory: 40Gi
    - name: nic
      exactly:
        deviceClassName: nic
        capacity:
          requests:
            bandwidth: 25G
    constraints:
    - matchAttribute: resource.kubernetes.io/pcieRoot
