// Command pod runs the simulator in a Kubernetes cluster, as test/kind deploys it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/capaks/cluster-api-provider-aks/test/azuresim"
	"github.com/capaks/cluster-api-provider-aks/test/azuresim/workload"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	var pod azuresim.Pod
	flag.StringVar(&pod.ProxyAddress, "proxy-address", "127.0.0.1:3128", "Where to serve programs.")
	flag.StringVar(&pod.PortalAddress, "portal-address", "127.0.0.1:8080", "Where to serve people and tests, with no sign-in.")
	flag.StringVar(&pod.ProxyURL, "proxy-url", "", "How other Pods reach the proxy.")
	certFile := flag.String("ca-cert", "", "Certificate of the authority that programs trust.")
	keyFile := flag.String("ca-key", "", "Its key.")
	kubeconfig := flag.String("kubeconfig", "", "The API server that holds the simulated clusters' Nodes.")
	flag.Parse()

	var certErr, keyErr error
	pod.CACert, certErr = os.ReadFile(*certFile)
	pod.CAKey, keyErr = os.ReadFile(*keyFile)
	config, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err := errors.Join(certErr, keyErr, err); err != nil {
		return err
	}
	clusters, err := workload.New(config)
	if err != nil {
		return err
	}
	defer clusters.Close()
	azure, err := azuresim.Start(azuresim.Options{Clusters: clusters, Pod: &pod})
	if err != nil {
		return err
	}
	defer azure.Close()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
	return nil
}
