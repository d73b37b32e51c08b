# Keeps 5Gi of each large GPU back for the driver, whichever class a claim names: 75Gi of its
# 80Gi can be granted. Claims of this class go to the fullest node where they fit.
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: large-gpu
  annotations:
    shareledger.dev/reserve: memory=5Gi
    shareledger.dev/node-choice: pack
spec:
  selectors:
  - cel:
      expression: device.attributes["gpu.example.com"].?model.orValue("") == "large"
