package controllers

// +kubebuilder:rbac:groups=managedidentity.azure.com,resources=userassignedidentities;federatedidentitycredentials,verbs=get;list;watch;create;update;patch;delete
