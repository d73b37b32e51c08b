# Two pods whose container restarts for new memory, and not for new CPU.
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: shop
  labels: {app: web}
spec:
  containers:
  - name: app
    image: example.com/web
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {memory: 1Gi}
    resizePolicy:
    - {resourceName: memory, restartPolicy: RestartContainer}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
  namespace: shop
  labels: {app: web}
spec:
  containers:
  - name: app
    image: example.com/web
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {memory: 1Gi}
    resizePolicy:
    - {resourceName: memory, restartPolicy: RestartContainer}
