# Keeps new claims off gpu-0 of node-a, unless they tolerate the taint. Its shares stay.
apiVersion: resource.k8s.io/v1beta2
kind: DeviceTaintRule
metadata:
  name: node-a-gpu-0-repair
spec:
  deviceSelector:
    driver: gpu.example.com
    pool: node-a
    device: gpu-0
  taint:
    key: example.com/repair
    effect: NoSchedule
